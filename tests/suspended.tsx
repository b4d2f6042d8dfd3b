import { Suspense, use } from 'react'

const NEVER = new Promise(() => {})

function Gate({ pending, children }) {
  if (pending) use(NEVER)
  return children
}

/** A Suspense boundary that hides its children while `pending`. */
export const Suspended = (props) => (
  <Suspense>
    <Gate {...props} />
  </Suspense>
)
