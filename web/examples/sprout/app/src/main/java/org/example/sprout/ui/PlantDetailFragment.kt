package org.example.sprout.ui

import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import java.time.LocalDate
import org.example.sprout.R
import org.example.sprout.data.DueDates
import org.example.sprout.data.Garden
import org.example.sprout.data.Plant
import org.example.sprout.databinding.FragmentPlantDetailBinding

private const val GRACE_DAYS = 2L

class PlantDetailFragment : Fragment(R.layout.fragment_plant_detail) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentPlantDetailBinding.bind(view)
        binding.up.setOnClickListener { leave() }
        binding.edit.setOnClickListener { goTo(EditPlantFragment(), plantId) }
        binding.openJournal.setOnClickListener { goTo(JournalFragment(), plantId) }
        binding.remove.setOnClickListener { RemovePlantDialog.ask(this, plantId) }

        Garden.watch(plantId).observe(viewLifecycleOwner) { plant ->
            if (plant == null) leave() else show(binding, plant)
        }
    }

    private fun show(binding: FragmentPlantDetailBinding, plant: Plant) {
        val today = LocalDate.now()
        binding.title.text = plant.name
        binding.portrait.setImageURI(plant.cover)
        binding.nextWatering.text = DueDates.describe(resources, plant.dueOn, today)
        binding.nextWatering.isActivated = plant.isOverdue(today)
        binding.interval.text = getString(R.string.every_days, plant.intervalDays)
        binding.light.text = plant.light
        binding.notes.text = plant.notes

        binding.water.setOnClickListener {
            Garden.put(plant.watered(today))
        }
        binding.snooze.setOnClickListener {
            Garden.put(plant.copy(dueOn = plant.lastWatered.plusDays(GRACE_DAYS)))
        }
    }
}
