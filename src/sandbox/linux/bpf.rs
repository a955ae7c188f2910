//! Compiles rules into a seccomp program.
//!
//! seccompiler cannot ask a supervisor, and allows one action to a filter where we need several.

use std::collections::BTreeMap;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};

/// Stands for the process's own id until [`Program::for_process`] fills it in.
pub const OWN_PID: u32 = 0x7fff_fffe;

const NUMBER_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

/// What to return for a system call; the values are `SECCOMP_RET_*` actions.
#[derive(Clone, PartialEq)]
pub enum Rule {
    Always(u32),
    /// Tests the low half of an argument, which is all that the kernel reads of an `int`.
    When {
        argument: u32,
        mask: u32,
        is_one_of: Vec<u32>,
        then: u32,
        otherwise: u32,
    },
}

fn statement(code: u32, k: u32) -> sock_filter {
    jump(code, k, 0, 0)
}

fn jump(code: u32, k: u32, if_true: u8, if_false: u8) -> sock_filter {
    sock_filter { code: code as u16, jt: if_true, jf: if_false, k }
}

fn load(offset: u32) -> sock_filter {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

impl Rule {
    fn compile(&self) -> Vec<sock_filter> {
        match self {
            Self::Always(action) => vec![statement(BPF_RET, *action)],
            Self::When { argument, mask, is_one_of, then, otherwise } => {
                let mut code = vec![load(ARGUMENTS_OFFSET + 8 * argument), statement(BPF_ALU | BPF_AND, *mask)];
                for (index, value) in is_one_of.iter().enumerate() {
                    code.push(jump(BPF_JMP | BPF_JEQ, *value, (is_one_of.len() - index) as u8, 0));
                }
                code.extend([statement(BPF_RET, *otherwise), statement(BPF_RET, *then)]);
                code
            }
        }
    }
}

/// A binary search, because at every install the kernel tries the program on each call there is.
fn search(ranges: &[(u32, Rule)]) -> Vec<sock_filter> {
    if let [(_, only)] = ranges {
        return only.compile();
    }
    let (low, high) = ranges.split_at(ranges.len() / 2);
    let low_code = search(low);
    let split = match u8::try_from(low_code.len()) {
        Ok(distance) => vec![jump(BPF_JMP | BPF_JGE, high[0].0, distance, 0)],
        Err(_) => vec![jump(BPF_JMP | BPF_JGE, high[0].0, 0, 1), statement(BPF_JMP | BPF_JA, low_code.len() as u32)],
    };
    [split, low_code, search(high)].concat()
}

pub struct Program(Vec<sock_filter>);

impl Program {
    /// Calls below `first_unknown` that have no rule are allowed. The others, and other architectures', get `unknown`.
    pub fn new(architecture: u32, rules: &BTreeMap<u32, Rule>, first_unknown: u32, unknown: u32) -> Self {
        let allow = Rule::Always(libc::SECCOMP_RET_ALLOW);
        let mut ranges: Vec<_> =
            (0..first_unknown).map(|call| (call, rules.get(&call).unwrap_or(&allow).clone())).collect();
        ranges.push((first_unknown, Rule::Always(unknown)));
        ranges.dedup_by(|next, earlier| next.1 == earlier.1);
        let start = vec![
            load(ARCHITECTURE_OFFSET),
            jump(BPF_JMP | BPF_JEQ, architecture, 1, 0),
            statement(BPF_RET, unknown),
            load(NUMBER_OFFSET),
        ];
        Self([start, search(&ranges)].concat())
    }

    pub fn for_process(&self, pid: u32) -> Vec<sock_filter> {
        self.0.iter().map(|line| sock_filter { k: if line.k == OWN_PID { pid } else { line.k }, ..*line }).collect()
    }
}
