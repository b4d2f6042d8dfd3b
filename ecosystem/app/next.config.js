export default { basePath: '/sub/path', reactStrictMode: true }
