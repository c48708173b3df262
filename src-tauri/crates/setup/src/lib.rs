//! Gets Foxhand ready for use: client registration, keys, the signed extension and the doctor.

pub mod doctor;
pub mod signing;
