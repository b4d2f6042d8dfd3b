export { renderGame, type RenderedGame, type RenderGameOptions } from '../drivers/render-game.js'
export type { PlayedSound } from '../src/audio/history.js'
export type { HudItem } from '../drivers/hud/read-hud.js'
