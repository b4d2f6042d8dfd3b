/** Texels in a row of the list texture, as a power of two. */
export const LIST_ROW_BITS = 9
/** Light numbers in a texel. They take three of its four words; the last links to the next texel. */
export const PER_TEXEL = 6
export const WORDS = 4
