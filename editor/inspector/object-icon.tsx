import {
  BoxIcon,
  CameraIcon,
  CommitIcon,
  Component1Icon,
  CubeIcon,
  GlobeIcon,
  GroupIcon,
  LayersIcon,
  MagicWandIcon,
  PersonIcon,
  Share1Icon,
  SpeakerLoudIcon,
  SunIcon,
  TransformIcon,
} from '@radix-ui/react-icons'
import { memo, type ReactElement } from 'react'
import type { Object3D } from 'three'
import { groupOf, kindOf } from './survey.js'

const ICONS: [kinds: RegExp, icon: typeof CubeIcon, color: string][] = [
  [/^Actors$/, Component1Icon, '#7db8ff'],
  [/^Actor$/, CubeIcon, '#7db8ff'],
  [/^(Level|Lightmap)$/, LayersIcon, '#c9a0f0'],
  [/^(World|Skybox|Clouds)$/, GlobeIcon, '#c9a0f0'],
  [/^(Player|NavAgent)$/, PersonIcon, '#7fd6a0'],
  [/^Nav/, Share1Icon, '#7fd6a0'],
  [/^(Emitter|LensFlare|HeatHaze)$/, MagicWandIcon, '#ff9d73'],
  [/^Sound$/, SpeakerLoudIcon, '#6fd6d0'],
  [/^Trigger$/, BoxIcon, '#6fd6d0'],
  [/Camera$/, CameraIcon, 'var(--fl-dim)'],
  [/Mesh$/, TransformIcon, 'var(--fl-dim)'],
]

export const ObjectIcon = memo(function ObjectIcon({ object }: { object: Object3D }): ReactElement {
  const group = groupOf(object)
  if (group === 'light') return <SunIcon color="#f5cd6b" />
  if (group === 'bone') return <CommitIcon color="#d9cdb8" />
  const kind = kindOf(object)
  const [, Icon = GroupIcon, color = 'var(--fl-dim)'] = ICONS.find(([kinds]) => kinds.test(kind)) ?? []
  return <Icon color={color} />
})
