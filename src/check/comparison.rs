//! What every way to compare two answers shares.

/// `Err` says where the answers first differ.
pub type Comparison = Result<(), String>;

/// Tolerance is for finite numbers only.
pub fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    expected.is_finite() && actual.is_finite() && (expected - actual).abs() <= tolerance * expected.abs().max(1.0)
}
