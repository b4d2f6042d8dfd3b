import { useEffect, useSyncExternalStore } from 'react'
import { SlotMenus, type SaveSlotControls } from '../src/persistence/slots-menu.js'
import { useEngine } from './use-engine.js'
import { withSaves } from './with-saves.js'

/** All that a save menu needs: the slots of the game of that name, and the means to save to them and load from them. */
export function useSaveSlots(game: string): SaveSlotControls {
  const menu = withSaves(useEngine()).system(SlotMenus).of(game)
  useEffect(() => void menu.refresh(), [menu])
  return useSyncExternalStore(menu.subscribe, () => menu.view)
}
