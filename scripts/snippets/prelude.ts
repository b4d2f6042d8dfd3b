// The names that the manual's fragments use without declaring them. Footlight's own exports need no line here.
import type { Page } from '@playwright/test'
import type * as Footlight from 'footlight'
import type { ComponentDescription, Engine } from 'footlight/core'
import type { RenderedGame } from 'footlight/testing'
import type { FC, ReactNode, RefObject } from 'react'
import type { BufferGeometry, Material, Texture, Vector3 } from 'three'

export { readFileSync, writeFileSync } from 'node:fs'
export { readFile, writeFile } from 'node:fs/promises'
export { useEffect, useMemo, useRef, useState } from 'react'
export { Color, Vector3 } from 'three'
export { expect, test } from 'vitest'

export declare const engine: Engine
export declare const game: RenderedGame
export declare const page: Page
export declare const input: Footlight.Input
export declare const distort: Footlight.ScreenDistortion
export declare const player: Footlight.Player
export declare const guard: Footlight.ActorObject
export declare const random: () => number

export interface DoorProps {
  position?: Footlight.Point
  swing?: number
  lock: 'red' | 'blue'
  creak?: string
}
export declare const Door: FC<DoorProps>
export declare const Dungeon: FC, Hall: FC, Player: FC, Scene: FC
export declare const Spawner: FC
export declare const components: { Door: ComponentDescription & { component: FC<DoorProps> } }
export declare const level: ReactNode

export declare const door: RefObject<Footlight.ActorObject>, lift: RefObject<Footlight.ActorObject>
export declare const field: RefObject<Footlight.ActorsObject | null>
export declare const hits: RefObject<Footlight.EmitterObject>

export declare const point: Vector3, origin: Vector3, direction: Vector3, eye: Vector3, towardsPlayer: Vector3
export declare const places: Footlight.Point[], flyover: Footlight.Point[]
export declare const knot: BufferGeometry, chrome: Material, moss: Texture
export declare const element: HTMLElement, response: Response
export declare const alarmed: boolean, indoors: boolean, intro: boolean
export declare const settings: { music: number; muted: boolean }

export declare const open: () => void, win: () => void, fire: () => void, sneak: () => void
export declare const spillGold: () => void, playFootstep: () => void, sweep: () => void, drawBlips: () => void
export declare const setIntro: (on: boolean) => void, setRunning: (on: boolean) => void
export declare const setScore: (change: (score: number) => number) => void
export declare const pick: (index?: number) => void, thud: (strength: number) => void, mark: (point: Vector3) => void
