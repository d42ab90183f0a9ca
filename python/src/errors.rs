//! The library's errors as exceptions, with advice in Python's terms.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use tileslide::Error;
use tileslide::board::Remedy;

pyo3::import_exception!(tileslide._errors, GaveUpError);
pyo3::import_exception!(tileslide._errors, UnsolvableError);

pub fn exception(error: Error) -> PyErr {
    exception_at("", error)
}

pub fn at_board(index: usize) -> impl Fn(Error) -> PyErr {
    move |error| exception_at(&format!("board {index}: "), error)
}

pub fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Size => ": give size=, or the rows",
        Remedy::Blank => "; write the blank as 0, or name its sign with blank=",
        Remedy::Column => "; if this is a table, name the boards' column= in read",
        Remedy::Goal => ": leave out those two lines, and name the goal with goal=",
        Remedy::LookAlikeGoal => "; if tiles look alike, give a goal= that has them",
        Remedy::Pairs => "; if it is the goal of the first, give pairs=True to read",
        Remedy::Scramble => "; scramble= makes that many random moves at any size",
    }
}

pub fn exception_at(place: &str, error: Error) -> PyErr {
    let advice =
        if error == Error::OtherGoal { " by goal=" } else { error.remedy().map_or("", advice) };
    let message = format!("{place}{error}{advice}");
    match error {
        Error::Stopped(_) => GaveUpError::new_err(message),
        Error::Unsolvable(_) => UnsolvableError::new_err(message),
        Error::Storage(_) => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

pub fn refuse<T>(cause: impl ToString) -> PyResult<T> {
    Err(PyValueError::new_err(cause.to_string()))
}

/// Reads a setting by the library's own parser.
pub fn parse<T: std::str::FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(exception)
}
