<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<hierarchy rotation="0">
  <node index="0" text="" resource-id="android:id/content" class="android.widget.FrameLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,0][720,1480]">
    <node index="0" text="" resource-id="org.example.sprout:id/toolbar" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,56][720,172]">
      <node index="0" text="" resource-id="org.example.sprout:id/discard" class="android.widget.ImageButton" package="org.example.sprout" content-desc="Discard" checked="false" clickable="true" bounds="[20,70][108,158]" />
      <node index="1" text="Edit plant" resource-id="org.example.sprout:id/title" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[116,84][550,144]" />
      <node index="2" text="Save" resource-id="org.example.sprout:id/save" class="android.widget.Button" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[558,76][700,152]" />
    </node>
    <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[0,172][720,1448]">
      <node index="0" text="" resource-id="org.example.sprout:id/cover" class="android.widget.ImageView" package="org.example.sprout" content-desc="Change the cover" checked="false" clickable="false" bounds="[170,192][550,572]" />
      <node index="1" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,612][688,740]">
        <node index="0" text="Name" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[62,634][658,668]" />
        <node index="1" text="Pilea" resource-id="org.example.sprout:id/name_input" class="android.widget.EditText" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[62,672][658,718]" />
      </node>
      <node index="2" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,780][688,907]">
        <node index="0" text="Room" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[62,802][658,835]" />
        <node index="1" text="Kitchen" resource-id="org.example.sprout:id/room_input" class="android.widget.EditText" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[62,839][658,885]" />
      </node>
      <node index="3" text="Water every 5 days" resource-id="org.example.sprout:id/interval_label" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,947][688,990]" />
      <node index="4" text="" resource-id="org.example.sprout:id/interval_slider" class="android.widget.SeekBar" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1030][688,1074]" />
      <node index="5" text="" resource-id="" class="android.widget.LinearLayout" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[32,1114][688,1242]">
        <node index="0" text="Notes" resource-id="" class="android.widget.TextView" package="org.example.sprout" content-desc="" checked="false" clickable="false" bounds="[62,1136][658,1170]" />
        <node index="1" text="A cutting from the office" resource-id="org.example.sprout:id/notes_input" class="android.widget.EditText" package="org.example.sprout" content-desc="" checked="false" clickable="true" bounds="[62,1174][658,1220]" />
      </node>
    </node>
  </node>
</hierarchy>
