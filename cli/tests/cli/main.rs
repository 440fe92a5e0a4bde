//! The `stress` binary, used as people use it. One test program, so that it is linked once.
#![cfg(target_os = "linux")]

mod blame;
mod builds;
mod built_in;
mod causes;
mod conversations;
mod corpus;
mod diagnosis;
mod faults;
mod files;
mod folders;
mod functions;
mod hunting;
mod icpc;
mod inputs;
mod interactive;
mod kept;
mod languages;
mod libraries;
mod library_checker;
mod manual;
mod own_problem;
mod passes;
mod polygon;
mod resident;
mod samples;
mod sandbox;
mod shrinking;
mod sources;
mod specs;
mod testing;
mod verdicts;
mod warm;
mod watching;
mod why;
