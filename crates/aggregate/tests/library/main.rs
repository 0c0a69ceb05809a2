//! The library through its public interface. The modules are one program, so that they link once.

#![cfg(test)]

mod cross_entropy;
mod exact;
mod genetic;
mod input;
mod objective;
mod positional;
mod rankaggreg;
mod run;
mod sampler;
mod support;
