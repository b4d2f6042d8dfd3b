'use client'

export { ScreenDistort, type ScreenDistortProps } from '../components/screen-distort-effect.js'
export { ScreenDistortEffect } from '../src/effects/distortion/effect.js'
