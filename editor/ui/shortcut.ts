/** "Mod+Z" as this computer writes it: "⌘Z" on a Mac and "Ctrl+Z" elsewhere. */
export function showShortcut(shortcut: string): string {
  if (!/Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? '')) return shortcut.replace('Mod+', 'Ctrl+')
  return shortcut.replace('Mod+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥')
}
