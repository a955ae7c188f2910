//! Compiles rules into a seccomp program.
//!
//! seccompiler cannot ask a supervisor, and allows one action to a filter where we need several.

use std::collections::BTreeMap;

use libc::{BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_LD, BPF_RET, BPF_W, sock_filter};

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
        then: Box<Rule>,
        otherwise: Box<Rule>,
    },
}

impl From<u32> for Rule {
    fn from(action: u32) -> Self {
        Self::Always(action)
    }
}

impl Rule {
    pub fn when(argument: usize, mask: i32, values: &[i32], then: impl Into<Self>, otherwise: impl Into<Self>) -> Self {
        let is_one_of = values.iter().map(|value| *value as u32).collect();
        let (then, otherwise) = (Box::new(then.into()), Box::new(otherwise.into()));
        Self::When { argument: argument as u32, mask: mask as u32, is_one_of, then, otherwise }
    }
}

/// An instruction, counted from the program's end.
type Label = usize;

/// Writes a program backwards, so that every jump's target is known, and each action is returned from one place.
/// The kernel compiles the filter again for every run, in a time that goes by its length.
#[derive(Default)]
struct Assembler {
    reversed: Vec<sock_filter>,
    returns: BTreeMap<u32, Label>,
}

impl Assembler {
    fn statement(&mut self, code: u32, k: u32) -> Label {
        self.reversed.push(sock_filter { code: code as u16, jt: 0, jf: 0, k });
        self.reversed.len()
    }

    fn load(&mut self, offset: u32) -> Label {
        self.statement(BPF_LD | BPF_W | BPF_ABS, offset)
    }

    fn returning(&mut self, action: u32) -> Label {
        let label = self.returns.get(&action).copied().unwrap_or_else(|| self.statement(BPF_RET, action));
        *self.returns.entry(action).or_insert(label)
    }

    fn jump(&mut self, test: u32, k: u32, if_true: Label, if_false: Label) -> Option<Label> {
        let distance = |target| u8::try_from(self.reversed.len() - target).ok();
        let (jt, jf) = (distance(if_true)?, distance(if_false)?);
        self.reversed.push(sock_filter { code: (BPF_JMP | test) as u16, jt, jf, k });
        Some(self.reversed.len())
    }

    fn rule(&mut self, rule: &Rule) -> Option<Label> {
        match rule {
            Rule::Always(action) => Some(self.returning(*action)),
            Rule::When { argument, mask, is_one_of, then, otherwise } => {
                let (then, otherwise) = (self.rule(then)?, self.rule(otherwise)?);
                is_one_of.iter().try_fold(otherwise, |next, value| self.jump(BPF_JEQ, *value, then, next))?;
                self.statement(BPF_ALU | BPF_AND, *mask);
                Some(self.load(ARGUMENTS_OFFSET + 8 * argument))
            }
        }
    }

    /// A binary search, because at every install the kernel tries the program on each call there is.
    fn search(&mut self, ranges: &[(u32, Rule)]) -> Option<Label> {
        if let [(_, only)] = ranges {
            return self.rule(only);
        }
        let (low, high) = ranges.split_at(ranges.len() / 2);
        let (if_high, if_low) = (self.search(high)?, self.search(low)?);
        self.jump(BPF_JGE, high[0].0, if_high, if_low)
    }
}

pub struct Program(Vec<sock_filter>);

impl Program {
    /// Calls below `first_unknown` that have no rule are allowed. The others, and other architectures', get `unknown`.
    /// `None` if there are so many rules that a jump cannot reach its target.
    pub fn new(architecture: u32, rules: &BTreeMap<u32, Rule>, first_unknown: u32, unknown: u32) -> Option<Self> {
        let allow = Rule::Always(libc::SECCOMP_RET_ALLOW);
        let mut ranges: Vec<_> =
            (0..first_unknown).map(|call| (call, rules.get(&call).unwrap_or(&allow).clone())).collect();
        ranges.push((first_unknown, Rule::Always(unknown)));
        ranges.dedup_by(|next, earlier| next.1 == earlier.1);

        let mut code = Assembler::default();
        code.search(&ranges)?;
        let (native, foreign) = (code.load(NUMBER_OFFSET), code.returning(unknown));
        code.jump(BPF_JEQ, architecture, native, foreign)?;
        code.load(ARCHITECTURE_OFFSET);
        Some(Self(code.reversed.into_iter().rev().collect()))
    }

    pub fn for_process(&self, pid: u32) -> Vec<sock_filter> {
        self.0.iter().map(|line| sock_filter { k: if line.k == OWN_PID { pid } else { line.k }, ..*line }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::SandboxLevel;
    use crate::sandbox::platform::syscalls::rules;

    /// As the kernel runs it, on a call whose arguments are all the same.
    fn run(program: &Program, architecture: u32, call: u32, argument: u32) -> u32 {
        let (mut at, mut held) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = program.0[at];
            let branch = |holds: bool| usize::from(if holds { jt } else { jf });
            match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_JMP | BPF_JEQ => at += branch(held == k),
                code if code == BPF_JMP | BPF_JGE => at += branch(held >= k),
                code if code == BPF_ALU | BPF_AND => held &= k,
                _ if k == NUMBER_OFFSET => held = call,
                _ if k == ARCHITECTURE_OFFSET => held = architecture,
                _ => held = argument,
            }
            at += 1;
        }
    }

    fn action(rule: &Rule, argument: u32) -> u32 {
        match rule {
            Rule::Always(action) => *action,
            Rule::When { mask, is_one_of, then, .. } if is_one_of.contains(&(argument & mask)) => {
                action(then, argument)
            }
            Rule::When { otherwise, .. } => action(otherwise, argument),
        }
    }

    #[test]
    fn every_call_gets_what_its_rule_says() {
        const UNKNOWN: u32 = 77;
        for level in [SandboxLevel::Baseline, SandboxLevel::Full] {
            let rules = rules(level, false, libc::SECCOMP_RET_USER_NOTIF);
            let program = Program::new(1, &rules, 451, UNKNOWN).unwrap();
            for (call, argument) in
                (0..500).flat_map(|call| [0, 1, 4, 8, 9, 0x200, 0x5401, 0x5421, OWN_PID].map(|it| (call, it)))
            {
                let wanted = match rules.get(&call) {
                    _ if call >= 451 => UNKNOWN,
                    None => libc::SECCOMP_RET_ALLOW,
                    Some(rule) => action(rule, argument),
                };
                assert_eq!(run(&program, 1, call, argument), wanted, "call {call}, argument {argument}");
                assert_eq!(run(&program, 2, call, argument), UNKNOWN);
            }
        }
    }
}
