<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="" resource-id="org.example.sprout:id/up" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Navigate up" checked="false" clickable="true" bounds="[20,70][108,158]" />
      <node index="1" text="Monstera" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[116,84][604,144]" />
      <node index="2" text="" resource-id="org.example.sprout:id/edit" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[612,70][700,158]" />
    </node>
    <node index="1" text="" resource-id="org.example.sprout:id/portrait" class="android.widget.ImageView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,172][688,732]" />
    <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,732][720,908]">
      <node index="0" text="" resource-id="org.example.sprout:id/water" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[52,768][176,892]" />
      <node index="1" text="" resource-id="org.example.sprout:id/snooze" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[216,768][340,892]" />
      <node index="2" text="" resource-id="org.example.sprout:id/open_journal" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[380,768][504,892]" />
      <node index="3" text="" resource-id="org.example.sprout:id/remove" class="android.widget.ImageButton" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[544,768][668,892]" />
    </node>
    <node index="3" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,908][720,1448]">
      <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,928][688,1073]">
        <node index="0" text="Next watering" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,952][660,986]" />
        <node index="1" text="4 days ago" resource-id="org.example.sprout:id/next_watering" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,990][660,1049]" />
      </node>
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1093][688,1222]">
        <node index="0" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1093][350,1222]">
          <node index="0" text="Interval" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,1117][322,1151]" />
          <node index="1" text="Every 7 days" resource-id="org.example.sprout:id/interval" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[60,1155][322,1198]" />
        </node>
        <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[370,1093][688,1222]">
          <node index="0" text="Light" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[398,1117][660,1151]" />
          <node index="1" text="Bright shade" resource-id="org.example.sprout:id/light" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[398,1155][660,1198]" />
        </node>
      </node>
      <node index="2" text="Turn the pot now and then. Wipe the leaves in winter." resource-id="org.example.sprout:id/notes" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1242][688,1326]" />
    </node>
  </node>
</hierarchy>
