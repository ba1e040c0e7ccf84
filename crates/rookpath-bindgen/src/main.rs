//! Writes the JavaScript glue for a WebAssembly module: `rookpath-bindgen MODULE FOLDER NAME`.
//!
//! The generator must have the version of the `wasm-bindgen` in the module. Here the lock file sees to
//! that, where a `wasm-bindgen` command would have to be installed and kept in step.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = arguments.as_slice() else {
        return Err("usage: rookpath-bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}
