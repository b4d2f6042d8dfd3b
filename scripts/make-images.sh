#!/bin/sh
# Writes the image decoders' test files with ImageMagick, and beside each the pixels that ImageMagick reads from it.
set -eu
cd "$(dirname "$0")/../tests/images"
make() {
  name=$1 kind=$2
  shift 2
  convert -size 13x7 xc: -channel R -fx 'i < 5 ? 0.9 : i / w / 2' -channel G -fx 'j / h' -channel B -fx 'i * j > 30' +channel \
    -alpha set -channel A -fx 'i > 8 && j < 3 ? 0.2 : 1' +channel -depth 8 "$@" "$kind:$name"
  convert "$name" -auto-orient -depth 8 "$name.rgba"
}
make 32.bmp BMP
make 24.bmp BMP3 -alpha off
make 565.bmp BMP -alpha off -define bmp:subtype=RGB565
make 8.bmp BMP3 -alpha off -type Palette -compress none
make runs.bmp BMP3 -alpha off -type Palette -compress RLE
make 4.bmp BMP3 -alpha off -colors 12 -type Palette -compress none
make 1.bmp BMP3 -alpha off -monochrome
make os2.bmp BMP2 -alpha off -type Palette
make 32.tga TGA -orient bottom-left
make runs.tga TGA -alpha off -compress RLE -orient top-left
make mapped.tga TGA -alpha off -type Palette -orient bottom-left
make grey.tga TGA -alpha off -colorspace gray -compress RLE -orient bottom-left
make dxt1.dds DDS -alpha off -define dds:compression=dxt1
make dxt5.dds DDS -define dds:compression=dxt5
make 32.dds DDS -define dds:compression=none
make 24.dds DDS -alpha off -define dds:compression=none
