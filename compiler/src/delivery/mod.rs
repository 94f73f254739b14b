//! Line delivery tables and their interchange.
