//! Art that is painted in two dimensions.

use crate::Job;

pub fn jobs() -> Vec<Job> {
    Vec::new()
}
