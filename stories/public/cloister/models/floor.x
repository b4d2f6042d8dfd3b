xof 0303txt 0032
Mesh flagsPart {
4;
-16;0;16;,-16;0;-16;,16;0;16;,16;0;-16;;
2;
3;0,2,1;,3;1,2,3;;
MeshNormals {
4;
0;1;0;,0;1;0;,0;1;0;,0;1;0;;
2;
3;0,2,1;,3;1,2,3;;
}
MeshTextureCoords {
4;
0;-1;,0;0;,1;-1;,1;0;;
}
MeshMaterialList {
1;2;
0,0;
Material flags {
1;1;1;1;;0;0;0;0;;0;0;0;;
TextureFilename { "flags.jpg"; }
NormalmapFilename { "flags-normal.jpg"; }
}
}
}
