import { animatorOf } from 'footlight'
import { CAST, LEVELS } from './whole-world-scene.js'

/** What a game can read of a level's actors, without a save. */
export function readLevel({ engine }, level) {
  const read = (actor, deeds) => ({
    pose: [...actor.position, ...actor.quaternion, ...actor.scale].map((value) => value + 0),
    visible: actor.visible,
    ...(deeds.includes('push') && { velocity: [...actor.body.velocity, ...actor.body.angularVelocity] }),
    ...(deeds.includes('send') && { state: actor.state, speed: actor.speed, velocity: [...actor.velocity] }),
    ...(deeds.includes('play') && { animation: animatorOf(actor).save() }),
    ...(deeds.includes('rate') && { rate: actor.rate }),
    // The day goes on while its level is away.
    ...(deeds.includes('hour') && {
      hour: Math.round((actor.hour - (24 * engine.time) / actor.dayLength + 240) * 1e6) % 24e6,
    }),
  })
  return Object.fromEntries(
    Object.entries(CAST[level]).map(([name, deeds]) => {
      const actor = engine.find(`${level}/${name}`)
      return [name, actor && read(actor, deeds)]
    }),
  )
}

export const saveText = async (game) => JSON.stringify(await game.engine.save())

export async function readSave(game) {
  const save = JSON.parse(await saveText(game))
  // Rapier's snapshot has handles and spare room, which play does not depend on.
  for (const world of Object.values(save.systems.physics)) delete world.exact
  // A system is made on first use, and until then is in no save.
  if (!game.engine.find('stage/haze')) delete save.systems.distortion
  // A pause, as in a seek, notices that the view has crossed a level's bounds. The next tick would before it began.
  save.systems.journal = save.systems.journal.filter(({ payload }) => payload?.near === undefined)
  return save
}

export const readGame = (game) => ({
  levels: game.world.levels.map(({ state }) => state),
  camera: [...game.camera.position, ...game.camera.quaternion],
  player: [...game.actor('player').position],
  actors: Object.fromEntries(Object.keys(LEVELS).map((level) => [level, readLevel(game, level)])),
})
