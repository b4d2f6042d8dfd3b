import { Frustum, Matrix4, Sphere, Uniform, Vector3, type Box3 } from 'three'
import type { Engine } from '../../kernel/engine.js'
import { ATLAS_SIZES, Quality } from '../../render/quality.js'
import { TargetKeeper } from '../../render/target-keeper.js'
import { Stage } from '../../scene/stage.js'
import { addLightFilter } from '../light-filter.js'
import type { Source } from '../source.js'
import { AtlasPainter } from './atlas-painter.js'
import { Casters } from './casters.js'
import { ALL_FACES, countFaces, facesLit, facesSeeingBox } from './faces.js'
import { SHADOW_GLSL } from './shadow-glsl.js'
import { Shadow } from './shadow.js'
import { encloseReach } from '../enclose-reach.js'
import { levelFor, MOST_SHADOWS, SMALLEST, Tiles } from './tiles.js'

/** Seconds that a shadow takes to fade as its light gains or loses a place. */
const FADE_TIME = 0.4
/** A light counts this many times over for each size that it has, so that near equals do not keep changing places. */
const INCUMBENCY = 1.15
/** What a light counts for when none of its range is in view. Turning round must not reshuffle the atlas. */
const OUT_OF_VIEW = 0.6
/** A light with no range counts as having this one, in metres. */
const WIDE_RANGE = 50

type Shadowed = Source & { shadow: Shadow }

const frustum = new Frustum()
const matrix = new Matrix4()
const ball = new Sphere()
const eye = new Vector3()

/** The shadows of omni lights, spots and projectors: who gets how much of the one atlas, and which faces to draw again. */
export class ShadowAtlas {
  private tiles: Tiles
  private readonly quality: Quality
  /** The lights that ask for a shadow, most important first. */
  private readonly ranked: Shadowed[] = []
  private readonly casters: Casters
  /** Null where there is no GPU. The rest runs all the same, so that a test can count redraws. */
  readonly painter: AtlasPainter | null
  private updates = 0
  private lastTime = 0
  /** Until the first frame is drawn, and again after the context was lost, there is no budget. */
  private unlimited = true
  private readonly keeper = new TargetKeeper()

  constructor(private readonly engine: Engine) {
    const { renderer } = engine
    this.quality = engine.system(Quality)
    this.tiles = new Tiles(ATLAS_SIZES.indexOf(this.quality.settings.shadowAtlas))
    this.casters = engine.system(Casters)
    this.casters.disturbed.add((box) => this.disturb(box))
    this.painter = renderer && new AtlasPainter(engine, renderer, this.tiles.top)
    if (!renderer || !this.painter) return
    addLightFilter(engine, {
      key: 'shadows',
      uniforms: {
        flAtlas: new Uniform(this.painter.target.depthTexture),
        flAtlasTexel: new Uniform(this.painter.texel),
      },
      ...SHADOW_GLSL,
    })
    engine.system(Stage).restored.add(() => this.restore())
  }

  /** `sources` are the lights that ask for a shadow now. Returns how many have one. */
  update(sources: readonly Source[], count: number): number {
    const { engine, ranked } = this
    this.resize()
    this.enrol(sources, count)
    if (ranked.length === 0) return 0
    this.casters.scan()
    this.painter?.prepare()
    this.rank()
    // While time is stopped a fade would never end.
    const stopped = engine.frameTime === this.lastTime && (engine.paused || engine.timeScale === 0 || engine.editing)
    const fade = stopped ? 1 : Math.max(0, engine.frameTime - this.lastTime) / FADE_TIME
    this.lastTime = engine.frameTime
    this.draw()
    let shown = 0
    for (let i = 0; i < ranked.length; i++) {
      const { shadow } = ranked[i]
      if (!shadow.tile) shadow.late = true
      else if (shadow.level > 0) shadow.strength = shadow.late ? Math.min(1, shadow.strength + fade) : 1
      else if ((shadow.strength -= fade) <= 0) this.vacate(shadow)
      if (shadow.strength > 0) shown++
    }
    // The programs are compiled against a rehearsal while loading, and that is not the first frame.
    if (this.engine.ready) this.unlimited = false
    return shown
  }

  dispose(): void {
    this.painter?.dispose()
  }

  private resize(): void {
    const top = ATLAS_SIZES.indexOf(this.quality.settings.shadowAtlas)
    if (top === this.tiles.top) return
    for (const { shadow } of this.ranked) {
      this.vacate(shadow)
      shadow.late = false
    }
    this.tiles = new Tiles(top)
    this.painter?.resize(top)
    this.unlimited = true
  }

  private enrol(sources: readonly Source[], count: number): void {
    const { ranked } = this
    this.updates++
    for (let i = 0; i < count; i++) {
      const source = sources[i] as Shadowed
      source.shadow ??= new Shadow()
      if (source.shadow.asked < 0) ranked.push(source)
      source.shadow.asked = this.updates
    }
    if (ranked.length === count) return
    for (const source of ranked.splice(0)) {
      if (source.shadow.asked === this.updates) ranked.push(source)
      else {
        this.vacate(source.shadow)
        ;(source as Source).shadow = null
      }
    }
  }

  private disturb(box: Box3): void {
    const { ranked } = this
    for (let i = 0; i < ranked.length; i++) {
      const { shadow } = ranked[i]
      if (shadow.stale !== ALL_FACES) shadow.stale |= facesSeeingBox(box, shadow)
    }
  }

  /** Sorts by how large each light's reach looks. The order barely changes between frames, which suits insertion. */
  private rank(): void {
    const { ranked } = this
    const { camera } = this.engine
    eye.setFromMatrixPosition(camera.matrixWorld)
    frustum.setFromProjectionMatrix(matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse))
    for (let i = 0; i < ranked.length; i++) {
      const source = ranked[i]
      const { shadow } = source
      const range = Math.min(source.radius, WIDE_RANGE)
      encloseReach(source, ball)
      shadow.importance =
        (range / (source.position.distanceTo(eye) + range / 2)) * (frustum.intersectsSphere(ball) ? 1 : OUT_OF_VIEW)
      if (shadow.level > 0) shadow.importance *= INCUMBENCY ** (SMALLEST + 1 - shadow.level)
      let at = i
      for (; at > 0 && ranked[at - 1].shadow.importance < shadow.importance; at--) ranked[at] = ranked[at - 1]
      ranked[at] = source
    }
    const { top } = this.tiles
    const count = Math.min(ranked.length, MOST_SHADOWS / 4 ** top, this.quality.settings.maxShadows)
    for (let i = 0; i < ranked.length; i++) ranked[i].shadow.level = i < count ? top + levelFor(i, count) : 0
  }

  private draw(): void {
    const { ranked } = this
    const { renderer, stats } = this.engine
    let budget = this.unlimited ? Infinity : this.quality.settings.shadowFaces
    let drawn = 0
    const { drawCalls } = stats
    while (budget > 0) {
      const source = this.neediest(budget)
      if (!source) break
      if (renderer && drawn === 0) this.keeper.save(renderer)
      const faces = this.redraw(source)
      budget -= faces
      drawn += faces
    }
    for (let i = 0; i < ranked.length; i++) {
      const { shadow } = ranked[i]
      if (shadow.waited < 0 || this.due(ranked[i]) !== 0) shadow.waited++
    }
    stats.shadowRedraws += drawn
    stats.shadowDrawCalls += stats.drawCalls - drawCalls
    if (renderer && drawn > 0) this.keeper.restore(renderer)
  }

  /** The faces that a light needs drawn. */
  private due(source: Shadowed): number {
    const { shadow } = source
    if (shadow.level === 0 && !shadow.tile) return 0
    if (source.radius > shadow.radius || !source.position.equals(shadow.from)) shadow.stale = ALL_FACES
    const resizing = shadow.level > 0 && shadow.tile?.level !== shadow.level && this.canResize(shadow)
    return (resizing ? ALL_FACES : shadow.tile ? shadow.stale : 0) & facesLit(source)
  }

  private canResize({ tile, level }: Shadow): boolean {
    return tile ? level > tile.level || this.tiles.has(level) : this.tiles.has(SMALLEST)
  }

  /** The light whose shadow is most worth drawing next. Waiting counts, so that none waits for ever. */
  private neediest(budget: number): Shadowed | null {
    const { ranked } = this
    let best: Shadowed | null = null
    let most = 0
    for (let i = 0; i < ranked.length; i++) {
      const { shadow } = ranked[i]
      const need = shadow.importance * (1 + shadow.waited)
      if (need <= most) continue
      const faces = countFaces(this.due(ranked[i]))
      if (faces === 0 || faces > budget) continue
      best = ranked[i]
      most = need
    }
    return best
  }

  private redraw(source: Shadowed): number {
    const { shadow } = source
    const { tiles } = this
    const faces = this.due(source)
    if (shadow.level > 0 && shadow.tile?.level !== shadow.level && this.canResize(shadow)) {
      if (shadow.tile) tiles.give(shadow.tile)
      shadow.tile = null
      for (let level = shadow.level; !shadow.tile; level++) shadow.tile = tiles.take(level)
      shadow.stale = ALL_FACES
    }
    if (shadow.stale === ALL_FACES) {
      shadow.from.copy(source.position)
      shadow.radius = source.radius
    }
    this.painter?.paint(shadow, shadow.tile!, faces)
    shadow.stale &= ~faces
    // It has no need now, so it is not drawn twice in a frame.
    shadow.waited = -1
    return countFaces(faces)
  }

  private vacate(shadow: Shadow): void {
    if (shadow.tile) this.tiles.give(shadow.tile)
    shadow.tile = null
    shadow.strength = 0
  }

  private restore(): void {
    this.painter?.restore()
    for (const { shadow } of this.ranked) shadow.stale = ALL_FACES
    this.unlimited = true
  }
}
