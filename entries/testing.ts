export { renderGame, type RenderedGame, type RenderGameOptions } from '../drivers/render-game.js'
