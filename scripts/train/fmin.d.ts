declare module "fmin/src/conjugateGradient.js" {
  /** `loss` returns the value at `x`, and writes the gradient there into `gradient`. */
  export function conjugateGradient(
    loss: (x: Float64Array, gradient: Float64Array) => number,
    initial: Float64Array,
    options: { maxIterations: number },
  ): { x: Float64Array };
}
