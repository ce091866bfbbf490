<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/latchwork/Latchwork">
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.latchwork.Latchwork.svg">../../data/icons/hicolor/scalable/apps/io.github.latchwork.Latchwork.svg</file>
    <file alias="icons/scalable/actions/lw-breakpoints-symbolic.svg">panels/breakpoints/lw-breakpoints-symbolic.svg</file>
    <file alias="icons/scalable/actions/lw-tests-symbolic.svg">panels/tests/lw-tests-symbolic.svg</file>
    <file alias="icons/scalable/actions/lw-waveforms-symbolic.svg">panels/waveforms/lw-waveforms-symbolic.svg</file>
    <file preprocess="xml-stripblanks">canvas/lw-page.ui</file>
    <file alias="contents/lw-image-dialog.ui" preprocess="xml-stripblanks">panels/contents/lw-image-dialog.ui</file>
    <file preprocess="xml-stripblanks">window/lw-window.ui</file>
    <file preprocess="xml-stripblanks">window/lw-workbench.ui</file>
  </gresource>
</gresources>
