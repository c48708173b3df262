//! Client registration, keys, packing and signing, and the doctor.
