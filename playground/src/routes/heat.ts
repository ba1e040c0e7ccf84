/** The colours of the cost field, from near to far. They grow darker, so that their order shows without colour too. */
export const HEAT = ["#fbe74a", "#6fcf6a", "#22a0a0", "#3a62a8", "#52207a"];
