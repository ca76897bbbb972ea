//! What a case is called.

use serde::{Deserialize, Serialize};

/// A case's name, as `report.json` has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseName {
    #[serde(rename = "case")]
    pub label: String,
    #[serde(rename = "case_kind", default, skip_serializing_if = "CaseKind::is_other")]
    pub kind: CaseKind,
}

/// What a label is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CaseKind {
    /// It starts with a case id.
    Generated,
    /// The path of an entry of the built-in corpus, which need not be on the disk.
    Regression,
    /// Words or a path that can be shown as they are.
    #[default]
    Other,
}

impl CaseKind {
    fn is_other(&self) -> bool {
        *self == Self::Other
    }
}

impl From<String> for CaseName {
    fn from(label: String) -> Self {
        Self { label, kind: CaseKind::Other }
    }
}
