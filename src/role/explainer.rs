//! An explainer that is a program.

use serde_json::Value as Json;

use super::RoleProgram;
use super::external::as_validators_read;
use crate::model::text::{cut, from_bytes};
use crate::model::{Explainer, Explanation, Input, Result, Signature};

const TEXT_BYTES: usize = 4096;
const FRAME_BYTES: usize = 128 << 10;

/// Reads an input as a validator does. It prints plain text, or a JSON object with `frames`.
pub struct ExternalExplainer {
    pub program: RoleProgram,
    pub signature: Option<Signature>,
}

impl Explainer for ExternalExplainer {
    fn explain(&self, input: &Input) -> Result<Explanation> {
        let printed = self.program.output(&[], &as_validators_read(input, self.signature.as_ref()))?;
        let mut explanation = match serde_json::from_slice::<Json>(&printed) {
            Ok(json) if json.get("frames").is_some() => serde_json::from_value(json).map_err(|error| {
                let fix = r#"print {"text": "...", "frames": [{"step": "...", "caption": "...", "grid": "..."}]}"#;
                self.program.error(format!("printed unusable frames: {error}")).fix(fix)
            })?,
            _ => Explanation { text: from_bytes(&printed), frames: Vec::new() },
        };
        explanation.text = cut(explanation.text.trim_end(), TEXT_BYTES);
        if printed.len() > FRAME_BYTES && !explanation.frames.is_empty() {
            explanation.frames.clear();
            explanation.text += "\n[cut: the frames are too large to show]";
        }
        Ok(explanation)
    }
}
