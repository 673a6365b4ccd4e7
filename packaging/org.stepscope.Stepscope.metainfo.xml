<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.stepscope.Stepscope</id>
  <name>Stepscope</name>
  <summary>See where the time of a training step goes, and why</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>Apache-2.0 AND GPL-3.0-only</project_license>
  <description>
    <p>
      Stepscope opens profiles from PyTorch, Ascend, MindSpore, MXNet and oneDAL, of one rank or a thousand.
      It names what costs the most time, and lets you check that down to the single kernel.
    </p>
  </description>
  <launchable type="desktop-id">stepscope.desktop</launchable>
  <provides>
    <binary>stepscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
