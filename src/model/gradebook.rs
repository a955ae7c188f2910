//! What a class's results keep of a course service's own files, so that its grades can be written back at any time.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Service {
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
    Classroom,
}

impl fmt::Display for Service {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Gradebook {
    /// Full marks in the gradebooks, where that is not `max_score`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of: Option<Score>,
    /// The services that the work and the rosters came from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub services: Vec<Service>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<Sheet>,
}

impl Gradebook {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn sheet(&self, service: Service) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.service == service)
    }
}

/// A file that staff downloaded from a service, to be filled in and uploaded again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Sheet {
    pub service: Service,
    /// The header comes first.
    pub rows: Vec<SheetRow>,
    /// From 0.
    pub grade_column: usize,
    pub feedback_column: Option<usize>,
    /// Full marks in the service.
    pub out_of: Score,
    pub has_decimal_comma: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SheetRow {
    /// The id of the student whose row this is. Null for a heading, and for a row that is left as it is.
    pub student: Option<String>,
    pub cells: Vec<String>,
}
