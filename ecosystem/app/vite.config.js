import react from '@vitejs/plugin-react'

export default { base: '/sub/path/', plugins: [react()] }
