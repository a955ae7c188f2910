//! Downloads from Canvas and Moodle, and the zips that students put in them.

use crate::kit::{GOOD, PARTIAL, assert_reason, command, files_holding, grade, marks, student, zip};
use crate::support::course::{RIGHT, workspace};
use crate::support::{Finished, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        a_canvas_download_is_graded_by_user_id: "python3",
        a_moodle_download_gives_a_worksheet: "python3",
        a_zipped_class_folder_is_unwrapped: "python3",
        a_zip_is_opened_beside_a_stray_script_and_inside_another: "python3",
        no_name_or_link_in_a_zip_leads_outside: "python3",
        a_zip_that_swells_stops_nobody_else: "python3",
    ]
}

fn a_canvas_download_is_graded_by_user_id() {
    let folder = workspace("");
    let project = zip(&[("hw/main.py", GOOD), ("__MACOSX/hw/._main.py", b"junk")]);
    let download = zip(&[
        ("one_101_9001_main.py", b"from my_helper import twice\nprint(twice(int(input())))"),
        ("one_101_9002_my_helper-1.py", b"def twice(n): return 2 * n"),
        ("two_LATE_102_9003_hw-3.py", PARTIAL),
        ("three_103_9004_project.zip", &project),
        ("four_104_text.html", b"<p>by email</p>"),
        ("five_105_9005_project.zip", &project[..40]),
        ("six_106_9006_project.zip", &project),
        ("six_106_9007_main.py", PARTIAL),
    ]);
    folder.write("submissions.zip", download);
    let run = grade(&folder, "submissions.zip", &["--assignment", "HW 3"]).exits(3);
    assert_eq!(marks(&run), "101=100 102=13.33 103=100 104=missing 105=error 106=13.33");
    assert_eq!(student(&run, "102")["fields"]["late"], "yes");
    run.says(&["106: project.zip is not opened"]);
    let rows = "Student,ID,SIS User ID,SIS Login ID,Section,HW 3\nPoints Possible,,,,,100\n\
        one,101,,,,100\ntwo,102,,,,13.33\nthree,103,,,,100\nfour,104,,,,\nfive,105,,,,\nsix,106,,,,13.33\n";
    assert_eq!(folder.read("out/canvas.csv"), rows);
    // Here the number is part of the name that was asked for.
    assert_eq!(student(&grade(&folder, "submissions.zip", &["--glob", "hw-3.py"]), "102")["score"], 13.33);
}

fn a_moodle_download_gives_a_worksheet() {
    let folder = workspace("");
    let files: [(&str, &[u8]); 4] = [
        ("학생 하나_11_assignsubmission_file_/main.py", GOOD),
        ("학생 하나_11_assignsubmission_onlinetext_/onlinetext.html", b"done"),
        ("Student Two_12_assignsubmission_file_main.py", PARTIAL),
        ("Student Three_13_assignsubmission_file/report.pdf", b"%PDF"),
    ];
    folder.write("download.zip", zip(&files));
    files.iter().for_each(|(name, contents)| drop(folder.write(&format!("unzipped/{name}"), contents)));
    for source in ["download.zip", "unzipped"] {
        assert_eq!(marks(&grade(&folder, source, &[]).exits(0)), "11=100 12=13.33 13=missing");
        let rows = "Identifier,Full name,Last modified (grade),Grade,Feedback comments\n\
            Participant 11,학생 하나,,100,Accepted: 4 of 4 cases passed\n\
            Participant 12,Student Two,,13.33,Wrong answer: 1 of 4 cases passed\n\
            Participant 13,Student Three,,,\n";
        assert_eq!(folder.read("out/moodle.csv"), rows);
    }
}

fn a_zipped_class_folder_is_unwrapped() {
    let folder = workspace("");
    let (good, partial) = (zip(&[("main.py", GOOD)]), zip(&[("main.py", PARTIAL)]));
    let layouts: [[(&str, &[u8]); 2]; 3] = [
        [("007/main.py", GOOD), ("s2/main.py", PARTIAL)],
        [("class\\007\\main.py", GOOD), ("class\\s2\\main.py", PARTIAL)],
        [("class/007.zip", &good), ("class/s2.zip", &partial)],
    ];
    for layout in layouts {
        folder.write("class.zip", zip(&layout));
        assert_eq!(marks(&grade(&folder, "class.zip", &[]).exits(0)), "007=100 s2=13.33");
    }
}

fn a_zip_is_opened_beside_a_stray_script_and_inside_another() {
    let folder = workspace("");
    let project = zip(&[("hw/main.py", GOOD)]);
    folder.write("class/beside/hw.zip", &project);
    folder.write("class/beside/pack.py", "import shutil\nprint('packed')");
    folder.write("class/inside.zip", zip(&[("README.md", b"see the zip"), ("final/hw.zip", &project)]));
    folder.write("class/rivals/hw.zip", &project);
    folder.write("class/rivals/draft.py", PARTIAL);
    folder.write("class/data/main.py", GOOD);
    folder.write("class/data/inputs.zip", zip(&[("1.txt", b"1")]));
    folder.write("class/deep.zip", (0..6).fold(project, |inner, _| zip(&[("again.zip", &inner)])));
    let run = grade(&folder, "class", &[]).exits(3);
    assert_eq!(marks(&run), "beside=100 data=100 deep=error inside=100 rivals=ambiguous");
    assert_reason(&run, "rivals", "hw.unzipped/hw/main.py");
    assert_reason(&run, "deep", "more than 4 deep");
}

fn no_name_or_link_in_a_zip_leads_outside() {
    const MARK: &[u8] = b"escaped-from-a-zip";
    let folder = workspace("");
    let link = format!("-> {}", folder.write("elsewhere/main.py", RIGHT).display());
    let (door, absolute) = (format!("-> {}", folder.path("elsewhere").display()), folder.path("absolute.txt"));
    let inner = zip(&[
        ("../../../up.txt", MARK),
        ("..\\..\\..\\back.txt", MARK),
        (absolute.to_str().unwrap(), MARK),
        ("door", door.as_bytes()),
        ("door/through.txt", MARK),
        ("main.py", PARTIAL),
    ]);
    let files: [(&str, &[u8]); 4] =
        [("a/hw.zip", &inner), ("b/main.py", link.as_bytes()), ("b/../../../../outer.txt", MARK), ("c/main.py", GOOD)];
    folder.write("class.zip", zip(&files));
    let run = Finished::of(command(&folder, "class.zip", &[]).env("JUDGE_CACHE_DIR", folder.path("cache")));
    assert_eq!(marks(&run.exits(0).says(&["leads outside the zip"])), "a=13.33 b=missing c=100");
    let mut written = files_holding(&folder, "", "escaped-from-a-zip");
    written.retain(|path| path != "class.zip" && !path.starts_with("cache/builds/"));
    assert_eq!(written, [""; 0]);
}

fn a_zip_that_swells_stops_nobody_else() {
    let folder = workspace("");
    folder.write("class/a/hw.zip", zip(&[("main.py", GOOD), ("zeros", &vec![0; 257 << 20])]));
    folder.write("class/b/main.py", RIGHT);
    let run = grade(&folder, "class", &[]).exits(3);
    assert_eq!(marks(&run), "a=error b=100");
    assert_reason(&run, "a", "more than 256 MiB");
}
