import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

export default defineConfig({
  plugins: [react()],
  // A linked Footlight would otherwise bring the copies in its own node_modules.
  resolve: { dedupe: ['react', 'react-dom', 'three', '@react-three/fiber', '@react-three/rapier'] },
})
