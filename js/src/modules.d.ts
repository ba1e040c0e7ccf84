/** The build embeds a WebAssembly module as its deflated bytes. */
declare module "*.wasm" {
  const deflated: Uint8Array;
  export default deflated;
}
