const numbered = (stem: string, first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => `${stem}${first + i}`)
const each = (stem: string, ends: string): string[] => ends.split(' ').map((end) => stem + end)

const listCodes = (): string[] => [
  ...each('Key', 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
  ...numbered('Digit', 0, 9),
  ...numbered('F', 1, 24),
  ...numbered('Numpad', 0, 9),
  ...numbered('Lang', 1, 5),
  ...['Shift', 'Control', 'Alt', 'Meta', 'Bracket'].flatMap((stem) => each(stem, 'Left Right')),
  ...each('Arrow', 'Up Down Left Right'),
  ...each('', 'Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock NumLock ScrollLock'),
  ...each('', 'Backquote Backslash Comma Equal Minus Period Quote Semicolon Slash ContextMenu PrintScreen Pause'),
  ...each('', 'Convert NonConvert KanaMode Fn FnLock Help Again Copy Cut Find Open Paste Props Select Undo'),
  ...each('', 'Eject Power Sleep WakeUp VolumeDown VolumeMute VolumeUp'),
  ...each('Numpad', 'Add Subtract Multiply Divide Decimal Enter Equal Comma Clear ParenLeft ParenRight'),
  ...each('Intl', 'Backslash Ro Yen'),
  ...each('AudioVolume', 'Down Mute Up'),
  ...each('Media', 'PlayPause Select Stop TrackNext TrackPrevious'),
  ...each('Browser', 'Back Favorites Forward Home Refresh Search Stop'),
  ...each('Launch', 'App1 App2 Mail'),
]

/** The values of `KeyboardEvent.code` that browsers give. */
export const KEY_CODES: readonly string[] = /* @__PURE__ */ listCodes()

/** What people call keys, where that is nothing like the code. */
const NICKNAMES: readonly (readonly [RegExp, string])[] = [
  [/^( |space ?bar)$/i, 'Space'],
  [/^return$/i, 'Enter'],
  [/^esc$/i, 'Escape'],
  [/^(left|l)?(ctrl|control)(left)?$/i, 'ControlLeft'],
  [/^(left|l)?shift$/i, 'ShiftLeft'],
  [/^(left|l)?(alt|option)$/i, 'AltLeft'],
  [/^(meta|cmd|command|win)$/i, 'MetaLeft'],
  [/^(left ?(click|mouse)|click|mouse0)$/i, 'MouseLeft'],
  [/^right ?(click|mouse)$/i, 'MouseRight'],
]

/** The code of the key that has this character or common name, if there is one. */
export function codeMeant(name: string): string | undefined {
  if (/^[a-z]$/i.test(name)) return `Key${name.toUpperCase()}`
  if (/^(key)?\d$/i.test(name)) return `Digit${name.at(-1)}`
  const lower = name.toLowerCase()
  const spelt = KEY_CODES.find((code) => [lower, `arrow${lower}`].includes(code.toLowerCase()))
  return spelt ?? NICKNAMES.find(([pattern]) => pattern.test(name))?.[1]
}
