<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="tetris" tilewidth="48" tileheight="48" margin="10" spacing="20" tilecount="1" columns="1">
 <image source="tetris.png" width="68" height="68" />
 <tile id="0" type="block" />
</tileset>
