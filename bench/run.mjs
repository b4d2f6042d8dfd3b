// Runs Footlight beside its peers. See README.md for the options and for how to add a suite.
import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { BENCH, prepare, RESULTS } from './harness/prepare.mjs'
import { table } from './harness/table.mjs'
import { inTurns } from './harness/turns.mjs'

const { values: options, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    only: { type: 'string' },
    software: { type: 'boolean', default: false },
  },
})
const rounds = Number(options.rounds)
if (!Number.isInteger(rounds) || rounds < 1) fail(`--rounds takes a whole number from 1 up, not "${options.rounds}".`)

const allScenes = []
for (const file of (await readdir(join(BENCH, 'suites'))).sort()) {
  const suite = file.replace(/\.mjs$/, '')
  const { default: scenes } = await import(`./suites/${file}`)
  allScenes.push(...scenes.map((scene) => ({ ...scene, suite, id: `${suite}/${scene.name}` })))
}
const scenes = allScenes
  .filter(({ id }) => filters.length === 0 || filters.some((filter) => id.includes(filter)))
  .map((scene) => ({
    ...scene,
    contenders: scene.contenders.filter(({ name }) => options.only?.split(',').includes(name) ?? true),
  }))
  .filter(({ contenders }) => contenders.length > 0)
if (scenes.length === 0) fail(`Nothing matches. The scenes are: ${allScenes.map(({ id }) => id).join(', ')}.`)

// The rest of the harness needs packages that may not be installed until now.
await prepare()
const { createSampler } = await import('./harness/sampler.mjs')
const { report } = await import('./harness/report.mjs')

const sampler = await createSampler(scenes, options)
const reports = []

async function run(scene) {
  const { contenders } = scene
  const samples = new Map(contenders.map(({ name }) => [name, []]))
  for (let round = 0; round < Math.min(rounds, scene.mostRounds ?? Infinity); round++) {
    // Each round starts with the next contender, so that none always runs on a cool or a warm machine.
    const jobs = contenders.map((_, turn) => async (pass) => {
      const contender = contenders[(round + turn) % contenders.length]
      samples.get(contender.name).push(await sampler.sample(scene, contender, pass))
    })
    if (scene.inTurns) await inTurns(jobs)
    else for (const job of jobs) await job()
  }
  return report(scene, samples)
}

for (const scene of scenes) {
  try {
    reports.push(await run(scene))
  } catch (error) {
    console.error(`\n${scene.id} failed: ${error.message}`)
    process.exitCode = 1
  }
}
await sampler.close()

await writeFile(join(RESULTS, 'results.json'), JSON.stringify(reports, null, 2))
await writeFile(join(RESULTS, 'table.md'), table(reports))
console.log(`\nMedians of ${rounds} rounds. Pictures and every sample are in bench/results.`)
if (reports.some(({ device }) => /swiftshader|llvmpipe/i.test(device))) {
  console.log('Drawn in software: these frame times do not predict a real GPU.')
}
if (reports.some(({ checks }) => checks.some(({ verdict }) => verdict === 'MISSES THE FLOOR'))) process.exitCode = 1

function fail(message) {
  console.error(message)
  process.exit(2)
}
