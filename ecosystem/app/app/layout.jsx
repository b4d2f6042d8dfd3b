export const metadata = { title: 'Footlight in Next.js', icons: '/sub/path/icon.png' }

export default function Layout({ children }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  )
}
