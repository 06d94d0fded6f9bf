/** Returns the loss at `point`, and writes its gradient. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

const REMEMBERED_STEPS = 6;
const MAX_STEPS = 200;
const SETTLED_SHARE = 1e-5;
const SUFFICIENT_DECREASE = 1e-4;

interface Step {
  moved: Float64Array;
  turned: Float64Array;
  curvature: number;
}

/** L-BFGS from zero. Unlike stochastic descent it has no seed and no learning rate, so training is repeatable. */
export function minimise(objective: Objective, size: number): Float64Array {
  let point = new Float64Array(size);
  let gradient = new Float64Array(size);
  let loss = objective(point, gradient);
  const steps: Step[] = [];
  for (let count = 0; count < MAX_STEPS && dot(gradient, gradient) > 0; count++) {
    const direction = uphill(gradient, steps);
    const slope = dot(direction, gradient);
    const next = new Float64Array(size);
    const nextGradient = new Float64Array(size);
    let nextLoss: number;
    let length = 2;
    do {
      length /= 2;
      next.set(point);
      nextLoss = objective(addScaled(next, direction, -length), nextGradient);
    } while (nextLoss > loss - SUFFICIENT_DECREASE * length * slope);
    if (loss - nextLoss <= SETTLED_SHARE * loss) return next;

    const moved = addScaled(next.slice(), point, -1);
    const turned = addScaled(nextGradient.slice(), gradient, -1);
    if (steps.push({ moved, turned, curvature: dot(moved, turned) }) > REMEMBERED_STEPS) steps.shift();
    [point, gradient, loss] = [next, nextGradient, nextLoss];
  }
  return point;
}

function uphill(gradient: Float64Array, steps: Step[]): Float64Array {
  const direction = gradient.slice();
  const shares = steps.toReversed().map(({ moved, turned, curvature }) => {
    const share = dot(moved, direction) / curvature;
    addScaled(direction, turned, -share);
    return share;
  });
  const last = steps.at(-1);
  const scale = last ? last.curvature / dot(last.turned, last.turned) : 1 / Math.sqrt(dot(gradient, gradient));
  addScaled(direction, direction, scale - 1);
  for (const { moved, turned, curvature } of steps) {
    addScaled(direction, moved, (shares.pop() ?? 0) - dot(turned, direction) / curvature);
  }
  return direction;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

function addScaled<Target extends Float64Array>(target: Target, other: Float64Array, scale: number): Target {
  for (let index = 0; index < target.length; index++)
    target[index] = (target[index] ?? 0) + scale * (other[index] ?? 0);
  return target;
}
