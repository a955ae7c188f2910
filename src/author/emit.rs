//! Writes values as YAML that a person can read and edit, and that reads back exactly.

use std::fmt::Write;

use crate::model::{Answer, Error, Input, Result, Signature, Value};

/// Double quotes, with escapes for all that YAML or an editor might change.
pub fn quoted(text: &str, ascii_only: bool) -> String {
    let mut out = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' => write!(out, "\\{character}"),
            '\n' => write!(out, "\\n"),
            ' '..='~' => write!(out, "{character}"),
            _ if !ascii_only && character.is_alphanumeric() => write!(out, "{character}"),
            ..='\u{ffff}' => write!(out, "\\u{:04x}", u32::from(character)),
            _ => write!(out, "\\U{:08x}", u32::from(character)),
        };
    }
    out + "\""
}

fn inline(value: &Value, ascii_only: bool) -> String {
    match value {
        Value::String(text) => quoted(text, ascii_only),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| inline(item, ascii_only)).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

fn as_text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| {
        Error::cannot_judge("the text is not UTF-8, so YAML cannot hold it")
            .fix("keep it in a file, named by `input_file` or `expected_file`")
    })
}

/// On one line and in ASCII, so that it can go into a file of any layout and encoding.
pub fn answer_inline(answer: &Answer) -> Result<String> {
    Ok(match answer {
        Answer::Value(value) => inline(value, true),
        Answer::Text(bytes) => quoted(as_text(bytes)?, true),
    })
}

/// An array of arrays gets a line for each row, so that a board looks like one.
fn value_entry(key: &str, value: &Value, indent: &str) -> String {
    match value {
        Value::Array(rows) if matches!(rows.first(), Some(Value::Array(_))) => {
            rows.iter().fold(format!("{key}:\n"), |out, row| out + &format!("{indent}  - {}\n", inline(row, false)))
        }
        _ => format!("{key}: {}\n", inline(value, false)),
    }
}

fn text_entry(key: &str, bytes: &[u8], indent: &str) -> Result<String> {
    let text = as_text(bytes)?;
    let is_plain = text.chars().all(|c| matches!(c, ' '..='~' | '\n') || c.is_alphanumeric());
    let has_clean_ends =
        text.starts_with(|c: char| !c.is_whitespace()) && text.strip_suffix('\n') == Some(text.trim_end());
    Ok(if is_plain && has_clean_ends {
        format!("{key}: |\n") + &text.lines().map(|line| format!("{indent}  {line}\n")).collect::<String>()
    } else {
        format!("{key}: {}\n", quoted(text, false))
    })
}

/// One item of a file's `cases` list.
pub fn case(input: &Input, expected: &Answer, signature: Option<&Signature>) -> Result<String> {
    const CASE: &str = "    ";
    const ARGUMENT: &str = "      ";
    let input = match input {
        Input::Text(bytes) => text_entry("input", bytes, CASE)?,
        Input::Arguments(values) if values.is_empty() => "input: {}\n".to_owned(),
        Input::Arguments(values) => {
            let named = signature.iter().flat_map(|signature| &signature.parameters).zip(values);
            let entries =
                named.map(|(parameter, value)| ARGUMENT.to_owned() + &value_entry(&parameter.name, value, ARGUMENT));
            "input:\n".to_owned() + &entries.collect::<String>()
        }
    };
    let expected = match expected {
        Answer::Text(bytes) => text_entry("expected", bytes, CASE)?,
        Answer::Value(value) => value_entry("expected", value, CASE),
    };
    Ok(format!("  - {input}{CASE}{expected}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::files::yaml::YamlFile;

    proptest! {
        #![proptest_config(crate::model::arbitrary::seeded())]

        #[test]
        fn any_text_reads_back_exactly(input in "(?s).{0,12}", expected in "[a# :\n-]{0,12}") {
            let yaml = case(&Input::Text(input.clone().into()), &Answer::Text(expected.clone().into()), None).unwrap();
            let file = YamlFile::decode(format!("cases:\n{yaml}").as_bytes()).unwrap();
            let read = &file.documents[0].get("cases").unwrap().list().unwrap()[0];
            prop_assert_eq!(["input", "expected"].map(|key| read.get(key).unwrap().text().unwrap()), [&input, &expected]);
        }
    }
}
