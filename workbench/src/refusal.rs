//! Why a request was not carried out, in words for the page to show.

use oxhttp::model::StatusCode;
use serde::Serialize;
use vaward_scenarios::{Fault, Faults};

pub(crate) type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    pub status: StatusCode,
    pub problem: String,
    pub help: String,
}

impl Refusal {
    pub fn new(problem: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal { status: StatusCode::UNPROCESSABLE_ENTITY, problem: problem.into(), help: help.into() }
    }

    pub fn with_status(self, status: StatusCode) -> Refusal {
        Refusal { status, ..self }
    }

    pub fn not_found() -> Refusal {
        Refusal::new("there is no such page", "open the address that `vaward serve` printed")
            .with_status(StatusCode::NOT_FOUND)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::new(fault.message(), fault.help())
    }
}

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Refusal {
        faults
            .all()
            .first()
            .cloned()
            .map_or_else(|| Refusal::new("the scenario has faults", ""), Refusal::from)
    }
}

impl From<vaward_requests::Error> for Refusal {
    fn from(error: vaward_requests::Error) -> Refusal {
        Refusal::new(error.to_string(), error.help().unwrap_or_default())
    }
}

impl From<vaward_analysis::Error> for Refusal {
    fn from(error: vaward_analysis::Error) -> Refusal {
        vaward_requests::Error::from(error).into()
    }
}

impl From<vaward_runner::Error> for Refusal {
    fn from(error: vaward_runner::Error) -> Refusal {
        vaward_requests::Error::from(error).into()
    }
}
