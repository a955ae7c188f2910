//! Types and values for property tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Type, Value};

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() }
}

pub fn kind() -> impl Strategy<Value = Type> {
    let scalar = proptest::sample::select(vec![Type::Int, Type::Long, Type::Double, Type::Bool, Type::String]);
    let wrap = |element, length| Type::Array { element: Box::new(element), length };
    (scalar, vec(proptest::option::of(1..3usize), 0..4))
        .prop_map(move |(scalar, lengths)| lengths.into_iter().fold(scalar, wrap))
}

pub fn value(kind: &Type) -> BoxedStrategy<Value> {
    match kind {
        Type::Int => any::<i32>().prop_map(|number| Value::Int(number.into())).boxed(),
        Type::Long => any::<i64>().prop_map(Value::Int).boxed(),
        Type::Double => any::<f64>().prop_map(Value::Double).boxed(),
        Type::Bool => any::<bool>().prop_map(Value::Bool).boxed(),
        Type::String => {
            jumble(&["a", "n", "1", " ", "\\", "\n", "\r", "\t", "\0", "\"", "한"], 5).prop_map(Value::String).boxed()
        }
        Type::Array { element, length } => {
            vec(value(element), length.map_or(0..=3, |length| length..=length)).prop_map(Value::Array).boxed()
        }
    }
}

pub fn typed_value() -> impl Strategy<Value = (Type, Value)> {
    kind().prop_flat_map(|kind| (Just(kind.clone()), value(&kind)))
}

/// Text made of a parser's own vocabulary, which gets much further into it than random characters do.
pub fn jumble(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(proptest::sample::select(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}
