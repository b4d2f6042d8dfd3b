import { expect, test } from 'vitest'
import { footlight, scratch } from './cli.js'

const clip = (name) =>
  `AnimationSet ${name} { Animation { { LeftHand } AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;0,1,0;;; } } }`
const model = (...clips) => `xof 0303txt 0032
Frame Hips { Frame LeftHand { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;; } } }
${clips.map(clip).join('\n')}`

/** The problems of a level of these lines, the first of which is line 2. */
async function check(...lines) {
  const at = scratch({
    'hall.xml': `<level>\n${lines.join('\n')}\n</level>`,
    'guard.x': model('Walk', 'Run'),
    'moves.x': model('Parry'),
    'game.mjs': 'export const components = { Rig: { props: {} } }',
  })
  const { out, err } = await footlight('check', at(), '--components', at('game.mjs'))
  return (
    (err + out)
      .replaceAll(at(), '')
      .replaceAll(/[\\/]hall/g, 'hall')
      .match(/^(Error|Warning).*/gm) ?? []
  )
}

test('check finds wrong clips, wherever an animation names them', async () => {
  expect(
    await check(
      '<Actor model="guard.x" animation="Wlak"/>',
      '<Actor model="guard.x" animation.blend.Walk="1" animation.blend.Rum="1" animation.sync="Walk Parry"/>',
      '<Actor model="guard.x" clips="moves.x" animation="parry" animation.events.0.name="hit" animation.events.0.time="0" animation.events.0.clip="Pary"/>',
      '<Actor model="guard.x" clips.Block="moves.x" animation="Block"/>',
    ),
  ).toEqual([
    'Error: hall.xml:2:1 <Actor> has no clip "Wlak". Did you mean "Walk"?',
    'Error: hall.xml:3:1 <Actor> has no clip "Rum". Did you mean "Run"?',
    'Error: hall.xml:3:1 <Actor> has no clip "Parry". There are "Walk", "Run".',
    'Error: hall.xml:4:1 <Actor> has no clip "Pary". Did you mean "Parry"?',
  ])
})

test("check finds wrong bones, and takes loose names and the level's own bones", async () => {
  expect(
    await check(
      '<Actor model="guard.x"><Attach bone="LeftHnad"><Rig/></Attach></Actor>',
      '<Actor model="guard.x"><Attach bone="mixamorig:left_hand"/><Bone name="Tail"/><Attach bone="Tail"/></Actor>',
      '<Actor model="guard.x"><Actor shape="box"><Attach bone="Hips"/></Actor></Actor>',
      '<Actor model="guard.x"><Rig/><Attach bone="Wing"/><Attach bone="Hisp"/></Actor>',
    ),
  ).toEqual([
    'Error: hall.xml:2:24 <Attach> has bone "LeftHnad", but its <Actor> has no such bone. Did you mean "LeftHand"?',
    expect.stringMatching(/^Error: hall.xml:4:\d+ .*"Hips".*There are none/),
    expect.stringMatching(/^Warning: hall.xml:5:\d+ .*Did you mean "Hips"/),
  ])
})

test('a file that cannot be read is reported once, and not for each name in it', async () => {
  expect(
    await check(
      '<Actor model="gone.x" animation="Walk"><Attach bone="Hips"/></Actor>',
      '<Actor model="guard.x" clips="lost.x" animation="Parry"/>',
    ),
  ).toEqual([expect.stringContaining('"gone.x"'), expect.stringContaining('"lost.x"')])
})

test("check finds a joint's wrong ends, and allows that the game may have the actor", async () => {
  const lines = [
    '<Actor name="door" shape="box" body="box"/>',
    '<Joint type="hinge" from="dor" to="yard/post"/>',
    '<Joint type="rope" from="hall/door" to="crane"/>',
  ]
  expect(await check(...lines)).toEqual([
    'Error: hall.xml:3:1 <Joint> has from "dor", but nothing in the level has that name. Did you mean "door"?',
    expect.stringMatching(/^Warning: hall.xml:4:1 <Joint> has to "crane"/),
  ])
  expect(await check(...lines, '<Rig/>')).toEqual([expect.stringMatching(/^Warning: .*"dor"/)])
})

test("check finds a joint's end that has no body", async () => {
  expect(
    await check(
      '<Actor name="door" shape="box" body="box"/><Actor name="post" shape="box"/><Light name="lamp"/><Rig/>',
      '<Joint type="hinge" from="door" to="post"/>',
      '<Joint type="rope" from="hall/lamp" to="player"/>',
    ),
  ).toEqual([
    'Error: hall.xml:3:1 <Joint> has to "post", but that actor has no body. Give it one.',
    'Error: hall.xml:4:1 <Joint> has from "hall/lamp", but that is a <Light>. Name an actor that has a body.',
  ])
})
