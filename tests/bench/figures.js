// Timing, and the sums that turn samples into figures.

export async function timed(work) {
  const began = performance.now();
  const value = await work();
  return { value, ms: performance.now() - began };
}

export function median(numbers) {
  const sorted = numbers.toSorted((one, other) => one - other);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** An estimate: no tokenizer is shared by all models. */
export const tokens = (characters) => Math.round(characters / 4);

/** Runs `work` once to warm up and then `rounds` times, and gives the median of each number that it returns. */
export async function medians(rounds, work) {
  await work();
  const samples = [];
  while (samples.length < rounds) samples.push(await work());
  return Object.fromEntries(
    Object.keys(samples[0]).map((name) => [name, median(samples.map((sample) => sample[name]))]),
  );
}

/** The mean over the cases of each one's medians. */
export async function overCases(cases, rounds, work) {
  const rows = [];
  for (const each of cases) rows.push(await medians(rounds, () => work(each)));
  const mean = (name) => rows.reduce((sum, row) => sum + row[name], 0) / rows.length;
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, mean(name)]));
}
