const MOST_SUGGESTIONS = 5
/** Comparing two names takes the product of their lengths, so only this much of each is compared. */
const LONGEST_COMPARED = 80

/** Edits between two texts, where swapping neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = []
  let last = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], twoBack[j - 2] + 1)
    }
    twoBack = last
    last = row
  }
  return last[b.length]
}

export const quoteAll = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ')

/** How far a wrong name is from a known one, or Infinity if it cannot be taken for a slip. */
function distanceOf(wrong: string, known: string): number {
  const [a, b] = [wrong, known].map((name) => name.slice(0, LONGEST_COMPARED).toLowerCase())
  const distance = editDistance(a, b)
  return distance <= Math.max(1, a.length / 3) || b.includes(a) ? distance : Infinity
}

export const isNear = (wrong: string, known: string): boolean => distanceOf(wrong, known) < Infinity

/** A sentence for an error message that offers the known names nearest to a wrong one, if any is near. */
export function didYouMean(wrong: string, known: Iterable<string>): string | undefined {
  const near = [...known]
    .map((name) => ({ name, distance: distanceOf(wrong, name) }))
    .filter(({ distance }) => distance < Infinity)
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ name }) => name)
  return near.length > 0 ? `Did you mean ${quoteAll(near.slice(0, MOST_SUGGESTIONS))}?` : undefined
}

/** The same, or else a sentence that lists the first few. */
export function suggest(wrong: string, known: Iterable<string>): string {
  const all = [...known]
  const near = didYouMean(wrong, all)
  if (near) return near
  if (all.length === 0) return 'There are none.'
  const shown = all.slice(0, MOST_SUGGESTIONS * 2)
  return `There are ${quoteAll(shown)}${all.length > shown.length ? ` and ${all.length - shown.length} more` : ''}.`
}
