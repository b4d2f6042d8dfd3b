import { DataTexture, FloatType, Material, RGBAFormat, ShaderChunk } from 'three'
import type { Engine } from '../kernel/engine.js'
import { MATRIX_TEXELS, uploadMatrices } from './upload-matrices.js'

/** Bones in a row of the texture. */
const ROW = 64
/** WebGL 2 promises no taller a texture. */
const MOST_ROWS = 2048

/**
 * The element of `bindMatrixInverse` that holds the place of a skin's first bone. three sends that matrix with every draw,
 * its shader has no use for the bottom row, and for any other mesh this is 0.
 */
export const FIRST_BONE = 3

/** The `onBeforeCompile` of a material that can draw from the sheet. */
export function readSheet(shader: { vertexShader: string }): void {
  shader.vertexShader = shader.vertexShader.replace(
    '#include <skinbase_vertex>',
    ShaderChunk.skinbase_vertex.replaceAll('skinIndex', `bindMatrixInverse[0][${FIRST_BONE}] + skinIndex`),
  )
}

/** Lets a model's own material draw from the sheet, unless it has a hook already. */
export function teachSheet(material: Material): void {
  if (material.onBeforeCompile === Material.prototype.onBeforeCompile) material.onBeforeCompile = readSheet
}

/** Where a skeleton's bones are on the sheet, and the frame for which that holds. */
export class SheetPlace {
  first = 0
  frame = -1
}

/** The bones of a frame's skins in one texture. For a crowd, uploading and binding a texture each costs as much as posing. */
export class BoneSheet {
  private texture: DataTexture | null = null
  private matrices = new Float32Array(0)
  private bones = 0
  private frame = -1
  private changed = false
  private skeletons = 0

  constructor(private readonly engine: Engine) {}

  /** Keeps the texture until `leave`. */
  join(): void {
    this.skeletons++
  }

  leave(): void {
    if (--this.skeletons > 0) return
    this.dropTexture()
    this.matrices = new Float32Array(0)
    this.frame = -1
  }

  /** Copies a skeleton's matrices, if there is room. It keeps its place all frame, since a mirror draws in the midst of a draw. */
  write(place: SheetPlace, matrices: Float32Array): void {
    const { frames } = this.engine.stats
    if (this.frame !== frames) this.bones = 0
    this.frame = frames
    if (place.frame !== frames) {
      const bones = this.bones + matrices.length / 16
      if (bones > ROW * MOST_ROWS) return
      if (bones * 16 > this.matrices.length) this.grow(bones)
      place.first = this.bones
      place.frame = frames
      this.bones = bones
    }
    this.matrices.set(matrices, place.first * 16)
    this.changed = true
  }

  /** The texture to draw a skeleton with, if it is on the sheet. */
  textureFor(place: SheetPlace): DataTexture | null {
    if (place.frame !== this.frame || this.bones === 0) return null
    const { matrices } = this
    this.texture ??= new DataTexture(matrices, ROW * MATRIX_TEXELS, matrices.length / 16 / ROW, RGBAFormat, FloatType)
    if (this.changed) uploadMatrices(this.engine.renderer, this.texture, this.bones)
    this.changed = false
    return this.texture
  }

  private grow(bones: number): void {
    const old = this.matrices
    this.matrices = new Float32Array(Math.min(2 * Math.ceil(bones / ROW), MOST_ROWS) * ROW * 16)
    this.matrices.set(old)
    this.dropTexture()
  }

  private dropTexture(): void {
    this.texture?.dispose()
    this.texture = null
  }
}
