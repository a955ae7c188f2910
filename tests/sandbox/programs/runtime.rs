use std::hint::black_box;

fn descend(depth: u32) -> u32 {
    if depth == 0 { 0 } else { black_box(descend(depth - 1)) + 1 }
}

fn main() {
    let deed = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut held = Vec::new();
    match deed.as_str() {
        "recurse" => assert_eq!(descend(1_000_000), 1_000_000),
        "threads" => (0..8).for_each(|_| assert!(std::thread::spawn(|| descend(1000)).join().is_ok())),
        // A gigabyte in all; churn keeps only 64 MiB of it at a time.
        _ => {
            for _ in 0..4096 {
                held.push(black_box(vec![1u8; 1 << 18]));
                if deed == "churn" && held.len() > 256 {
                    held.remove(0);
                }
            }
        }
    }
    println!("done");
}
