// Writes the models, textures and sounds in examples/heist/public/heist. The level files there are written by hand.
import { copyFileSync, mkdirSync } from 'node:fs'
import { hall, vault } from './heist/indoors.js'
import { props } from './heist/props.js'
import { writeSounds } from './heist/sounds.js'
import { writeCrateMaps, writeModel } from './heist/write-model.js'
import { skyline, yard } from './heist/yard.js'

const FOLDER = 'examples/heist/public/heist'

for (const folder of ['models', 'sounds']) mkdirSync(`${FOLDER}/${folder}`, { recursive: true })
for (const [name, parts] of Object.entries({ yard, skyline, hall, vault, ...props })) {
  await writeModel(`${FOLDER}/models/${name}.gltf`, parts)
}
writeCrateMaps(`${FOLDER}/models/crate`)
writeSounds(`${FOLDER}/sounds`)
copyFileSync('stories/public/sounds/thud.wav', `${FOLDER}/sounds/thud.wav`)
copyFileSync('stories/public/guard.glb', `${FOLDER}/guard.glb`)
