<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>io.github.latchwork.Latchwork.Plugin.Uart</id>
  <extends>io.github.latchwork.Latchwork</extends>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <name>UART</name>
  <summary>A serial port chip for Latchwork</summary>
  <url type="homepage">https://latchwork.example/</url>
</component>
