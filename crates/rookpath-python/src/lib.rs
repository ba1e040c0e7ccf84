//! `rookpath._core`, the compiled half of the Python package. It converts and never routes.
//!
//! The public classes are in `python/rookpath`, which also puts arrays into the one dtype and layout
//! that is taken here. `_core.pyi` there lists what this module offers.

mod changes;
mod errors;
mod flow;
mod grid;
mod headings;
mod interrupt;
mod many;
mod options;
mod pictures;
mod positions;
mod route;
mod router;
mod searches;
mod shared;
mod wires;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::changes::{add_thin_walls, one_way, scale_weights, set_exits, set_turns};
    #[pymodule_export]
    use crate::changes::{with_clearance, with_keep_out, with_size, with_speed_mask};
    #[pymodule_export]
    use crate::changes::{with_turn_clearance, with_wall_cost};
    #[pymodule_export]
    use crate::flow::{PyFlow, flow};
    #[pymodule_export]
    use crate::grid::{PyGrid, check_shape};
    #[pymodule_export]
    use crate::pictures::{png, svg, text};
    #[pymodule_export]
    use crate::route::{PyRoute, PyRoutes};
    #[pymodule_export]
    use crate::searches::{batch, check_batch, field, matrix, reachable, route, tradeoffs};
    #[pymodule_export]
    use crate::wires::{PyLayout, wires};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| {
            let status = rookpath_cli::run(args);
            // Only a Rust `main` flushes on its way out. A closed pipe is no failure.
            let _ = std::io::stdout().flush();
            status
        })
    }
}
