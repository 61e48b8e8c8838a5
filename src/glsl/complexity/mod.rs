//! Static cost analysis: estimates what a shader costs the driver, and rejects one that exceeds a limit.

mod call_graph;
mod cost;
mod declaration_scanner;
mod expression_scanner;
mod limits;
mod loop_bounds;
mod scan_state;
mod statement_scanner;
#[cfg(test)]
mod tests;

pub use cost::ShaderComplexity;
