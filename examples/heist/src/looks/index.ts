export { CrateLook, DoorLook, KeyLook, PrizeLook } from './things.js'
export { TorchLook, type TorchLookProps } from './torch.js'
