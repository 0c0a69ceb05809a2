package org.example.sprout.ui

import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import java.time.LocalDate
import org.example.sprout.R
import org.example.sprout.data.Garden
import org.example.sprout.data.Plant
import org.example.sprout.databinding.FragmentEditPlantBinding

class EditPlantFragment : Fragment(R.layout.fragment_edit_plant) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentEditPlantBinding.bind(view)
        val plant = Garden.all().find { it.id == plantId } ?: seedling()
        binding.cover.setImageURI(plant.cover)
        binding.nameInput.setText(plant.name)
        binding.roomInput.setText(plant.room)
        binding.notesInput.setText(plant.notes)
        binding.intervalLabel.text = getString(R.string.water_every, plant.intervalDays)
        binding.intervalSlider.progress = plant.intervalDays

        binding.discard.setOnClickListener { leave() }
        binding.save.setOnClickListener {
            val edited = plant.copy(
                name = binding.nameInput.text.toString(),
                room = binding.roomInput.text.toString(),
                notes = binding.notesInput.text.toString(),
                intervalDays = binding.intervalSlider.progress,
            )
            Garden.put(edited.watered(edited.lastWatered))
            leave()
        }
    }

    private fun seedling() = Plant(System.nanoTime(), "", "", "", "", null, 7, LocalDate.now(), LocalDate.now())
}
