//! What a built-in problem does in place of a problem's own programs.

use crate::model::{Answer, Explanation, GeneratorOptions, Input, Result, Validity};

/// Each method costs so little that nothing is cached.
pub trait Builtin: std::fmt::Debug + Sync {
    fn name(&self) -> &'static str;

    /// The types that it works on. A problem that borrows it may rename them, but not change them.
    fn signature(&self) -> &'static str;

    fn solve(&self, input: &Input) -> Result<Answer>;

    /// How the answer is reached, at length, for `judge solve --explain`.
    fn walk_through(&self, input: &Input) -> Result<String>;

    /// How the answer is reached, for a report.
    fn explain(&self, input: &Input) -> Result<Explanation>;

    fn validate(&self, input: &Input) -> Validity;

    /// A picture of the input in text.
    fn draw(&self, input: &Input) -> Option<String>;

    /// The same version, seed and options give the same input on every machine.
    fn generator_version(&self) -> &'static str;

    fn generate(&self, seed: u64, options: &GeneratorOptions) -> Result<Input>;

    /// Options to take in turn, which between them cover what `given` leaves open. Never empty.
    fn variety(&self, given: &GeneratorOptions) -> Vec<GeneratorOptions>;

    /// Options that give smaller inputs than this one, the smallest first.
    fn smaller_options(&self, given: &GeneratorOptions, than: &Input) -> Option<Vec<GeneratorOptions>>;

    /// The input's size by the problem's own measure, which outweighs every other.
    fn rank(&self, input: &Input) -> u64;

    /// The problem's own ways to make an input smaller.
    fn shrink(&self, input: &Input) -> Vec<Input>;
}
