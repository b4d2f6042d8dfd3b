'use client'

export { NavLink, type NavLinkProps } from '../components/nav-link.js'
export { NavMesh, type NavMeshProps } from '../components/nav-mesh.js'
export { NavObstacle, type NavObstacleProps } from '../components/nav-obstacle.js'
export type { NavMeshObject } from '../src/navigation/mesh/navmesh-node.js'
export type { NavMeshPath } from '../src/navigation/mesh/queries.js'
